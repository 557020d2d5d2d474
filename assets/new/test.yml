# Before the first push, set the repository variable PAWPRINT_REPOSITORY: see README.md.
name: Test
on: [push, pull_request]
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Install pawprint
        env:
          PAWPRINT_REPOSITORY: ${{ vars.PAWPRINT_REPOSITORY }}
        run: |
          if [ -z "$PAWPRINT_REPOSITORY" ]; then
            echo "::error::Set the variable PAWPRINT_REPOSITORY to the address of pawprint's Git repository, in Settings > Secrets and variables > Actions > Variables. Then run this job again."
            exit 1
          fi
          cargo install --locked --git "$PAWPRINT_REPOSITORY" pawprint
      - run: pawprint lint game.paw
      - run: pawprint test --junit reports/junit.xml --junit-times --coverage reports/coverage.html
      - run: pawprint build game.paw -o reports/game.tap
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: reports
          path: |
            reports
            tests/failures
