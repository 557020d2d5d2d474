# make play [GAME=FILE]   build, and play in a window; with no display, as text
# make test               run the tests, all but the slow ones, and say which were skipped
# make web                build the site, and a release binary with the browser's player inside
# make serve [PORT=N]     build the site, and show it to this computer

.PHONY: play test web serve

# Passed through the environment, so that a name may hold spaces and quotes.
export GAME

play:
	@scripts/play $${GAME:+"$$GAME"}

test:
	@scripts/test

web:
	@scripts/web

serve:
	@scripts/web serve
