import json, random, subprocess, sys
game = subprocess.Popen(["pawprint", "play", sys.argv[1], "--json"], encoding="utf-8",
                        stdin=subprocess.PIPE, stdout=subprocess.PIPE)
rooms = set()
for _ in range(300):
    turn = json.loads(game.stdout.readline())
    rooms.add(turn["location"])
    if turn["wait"] != "line": break
    print(random.choice(["n", "s", "e", "w", "u", "d", "get all"]), file=game.stdin, flush=True)
print(f"{len(rooms)} rooms in {turn['turns']} turns, with a score of {turn['score']}")
