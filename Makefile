# make play [GAME=FILE]   build, and play in a window; with no display, as text
# make test               run the tests, all but the slow ones, and say which were skipped

.PHONY: play test

# Passed through the environment, so that a name may hold spaces and quotes.
export GAME

play:
	@scripts/play $${GAME:+"$$GAME"}

test:
	@scripts/test
