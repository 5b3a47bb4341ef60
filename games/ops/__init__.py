"""Running a site: serving it, and looking after its database."""
