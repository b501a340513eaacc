"""Several campaigns from one process, behind a proxy. The pages are the laptop's."""
