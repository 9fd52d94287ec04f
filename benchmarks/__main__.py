"""`make bench`: every ratio from one run."""

from benchmarks import actions, checking, command, diagnosis, engine, notebook, page, reading, site

stock_edit = page.main()
actions.in_browser(stock_edit)
site.main()
engine.main()
checking.main()
diagnosis.main()
reading.main()
command.main()
notebook.main()
actions.growth()
