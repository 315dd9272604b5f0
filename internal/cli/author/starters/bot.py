"""A first Battlesnake. Coil calls move() on every turn, and shows what you print in the replay."""

from __future__ import annotations

from typing import Any

# (0, 0) is the bottom left cell.
STEPS = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}


def info() -> dict[str, str]:
    return {"color": "#16a34a"}


def move(game_state: dict[str, Any]) -> dict[str, str]:
    board, head = game_state["board"], game_state["you"]["head"]
    taken = {(part["x"], part["y"]) for snake in board["snakes"] for part in snake["body"]}

    # How far it is to food, by each move that does not crash at once.
    distances = {}
    for name, (dx, dy) in STEPS.items():
        x, y = head["x"] + dx, head["y"] + dy
        if 0 <= x < board["width"] and 0 <= y < board["height"] and (x, y) not in taken:
            distances[name] = min((abs(food["x"] - x) + abs(food["y"] - y) for food in board["food"]), default=0)
    print("steps to food:", distances)

    # To do better, keep out of dead ends, and away from the heads of longer snakes.
    return {"move": min(distances, key=lambda name: distances[name], default="up")}
