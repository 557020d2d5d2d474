# make play [GAME=FILE]   build, and play in a window
# make test               run the tests, all but the slow ones

.PHONY: play test

# Passed through the environment, so that a name may hold spaces and quotes.
export GAME

play:
	@scripts/prepare window
	cargo run --release $$(scripts/prepare sound) -- $${GAME:+"$$GAME"}

test:
	cargo test --workspace $$(scripts/prepare sound)
