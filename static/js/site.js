// What every page does: times in the reader's zone, and Copy buttons.

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const known = `zone=${encodeURIComponent(zone)}`;
if (!document.cookie.split("; ").includes(known)) {
  document.cookie = `${known}; path=/; max-age=31536000; samesite=lax`;
  const format = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
  for (const time of document.querySelectorAll("time")) time.textContent = format.format(new Date(time.dateTime));
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // The clipboard API exists only over HTTPS, and a home network has plain HTTP.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else document.execCommand("copy");
  button.textContent = button.dataset.done;
});
