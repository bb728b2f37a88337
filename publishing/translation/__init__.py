"""Makes the Chinese edition from the English one and the gettext catalogues."""
