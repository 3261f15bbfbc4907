"""Browsers at a table, as the API sees them."""

import re

from fastapi.testclient import TestClient

from keypeg.web.table.models import TableView


class Person:
    """A browser, which remembers all that it has been sent."""

    def __init__(self, app):
        self.client, self.seen = TestClient(app, base_url="http://localhost"), ""
        self.client.event_hooks = {"response": [self._note]}

    def _note(self, response):
        self.seen += re.sub("[0-9a-f]{16}", "", response.read().decode())

    def open(self, way, **terms):
        room = self.client.post("/api/rooms", json={"way": way, "name": "Ann", **terms})
        self.path = f"/api/rooms/{room.raise_for_status().json()['key']}"
        return room.json()

    def join(self, host, name):
        self.path = host.path
        return self.client.post(f"{self.path}/seats", json={"name": name})

    def get(self, route=""):
        return self.client.get(self.path + route)

    @property
    def room(self):
        return TableView.model_validate_json(self.get().content).model_dump()

    def send(self, kind, code="", **instead):
        room = self.room
        you = room["you"] or {"seat": 0, "step": 0}
        move = {"seat": you["seat"], "round": room["round"], "step": you["step"], "kind": kind}
        return self.client.post(f"{self.path}/moves", json=move | {"code": code} | instead)

    def play(self, kind, *codes):
        return [self.send(kind, code).raise_for_status().json() for code in codes or [""]][-1]

    def reseat(self, kind, number=0, **fields):
        change = {"kind": kind, "number": number, **fields}
        return self.client.post(f"{self.path}/seating", json=change)

    def link(self):
        return self.client.post(f"{self.path}/link").raise_for_status().json()["link"]

    def follow(self, link):
        key, token = link.partition("#")[2].split("/seat/")
        self.path = f"/api/rooms/{key}"
        return self.reseat("claim", token=token)


def race(people, **terms):
    host, *racers = people
    host.open("race", **terms)
    for racer, name in zip(racers, ["Ben", "=1+1", "Zoë"], strict=True):
        racer.join(host, name)
    host.play("hide", "6543")
    host.play("start")
    return people
