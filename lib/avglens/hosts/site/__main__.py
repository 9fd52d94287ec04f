"""`make site`."""

from pathlib import Path

from avglens.hosts.site.building import site_files
from avglens.hosts.site.writing import write_site

write_site(*site_files(Path("build/downloads")), Path("site"))
