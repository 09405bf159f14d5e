"""Draws a person: an Open Peeps head on a body of our own that can be posed and dressed.

Units are hundredths of a head, from the middle of the face. Poses are given for an adult's limb on
the right; the other side is its mirror image, and children are scaled from the neck.
"""

from cmath import phase, rect
from math import degrees, radians

from host.photos.portraits.artwork import peep, pieces, prop
from host.photos.portraits.scene import Person

INK = 3.1
NECK = 48
GROWTH = {"adult": (1, 1), "child": (0.74, 0.66), "baby": (0.62, 0.42)}  # Bodies scale across, then down.

# Points are complex numbers, x + yj. Each pose is the elbow and hand, or the knee and foot.
ARMS = {
    "down": (64 + 135j, 64 + 186j),
    "hip": (92 + 128j, 54 + 168j),
    "wave": (90 + 105j, 102 + 48j),
    "up": (80 + 32j, 92 - 30j),
    "out": (95 + 94j, 148 + 80j),
    "point": (95 + 82j, 145 + 56j),
    "hold": (68 + 140j, 30 + 142j),
    "show": (70 + 136j, 108 + 112j),
    "cross": (62 + 142j, -26 + 126j),
    "cheek": (72 + 122j, 48 + 46j),
    "flex": (102 + 88j, 94 + 32j),
}
OPEN_HANDED = {"wave", "up", "out", "cheek"}
LEGS = {
    "stand": (25 + 250j, 26 + 303j),
    "wide": (46 + 245j, 62 + 303j),
    "sit": (50 + 205j, 40 + 268j),
    "floor": (84 + 200j, 14 + 220j),
    "jump": (70 + 215j, 48 + 272j),
    "kick": (85 + 190j, 145 + 160j),
    "split": (85 + 200j, 150 + 205j),
}
# Each cut says whether the sleeves are long, whether the legs are bare, and what skirt it has.
CUTS = {
    "tee": (False, False, ""),
    "shorts": (False, True, ""),
    "sweater": (True, False, ""),
    "onesie": (True, False, ""),
    "suit": (True, False, ""),
    "dress": (False, True, "M-46 160L-74 244Q0 262 74 244L46 160Z"),
    "gown": (True, True, "M-46 160Q-80 230-92 306Q0 326 92 306Q80 230 46 160Z"),
}
TORSO = "M-20 55Q-50 60-50 90Q-54 150-47 192Q0 202 47 192Q54 150 50 90Q50 60 18 55Z"


def figure(person: Person) -> str:
    return _Figure(person).draw()


class _Figure:
    def __init__(self, person: Person) -> None:
        self.person = person
        self.cut, self.color, *pattern = person.wear.split()
        self.cloth = [self.color, *(f"url(#{name})" for name in pattern)]
        self.long_sleeves, self.bare_legs, self.skirt = CUTS[self.cut]
        across, self.down = GROWTH[person.age]
        self.across = across * person.build
        self.girth = (1 + self.across) / 2
        self.extras = (person.extras + " suit" * (self.cut == "suit")).split()
        self.parts = [pieces("wardrobe")[name] for name in self.extras]

    def draw(self) -> str:
        person = self.person
        if person.ghost:
            body, arms = self._torso(), ""
        else:
            legs = "".join(self._leg(pose, side) for pose, side in self._pair(person.legs))
            shoulders = "".join(self._limb([self._shoulder(side)] * 2, 23, self.cloth) for side in (-1, 1))
            body, arms = self._shadow() + self._worn("back") + legs + shoulders + self._torso(), self._arms()
        return (
            f'<g transform="scale({person.at[2] / 100})" color="{self.color}" fill="none" stroke="#000" '
            f'stroke-width="{INK}">{self._worn("hood")}{body}{self._head()}{arms}</g>'
        )

    def _pair(self, poses: str) -> list[tuple[str, int]]:
        words = poses.split()
        left = 1 if self.person.flip else -1
        return [(words[0], left), (words[-1], -left)]

    def _grown(self, point: complex, side: int) -> complex:
        return complex(side * point.real * self.across, NECK + (point.imag - NECK) * self.down)

    def _shoulder(self, side: int) -> complex:
        return self._grown(40 + 80j, side)

    def _fitted(self, art: str) -> str:
        return f'<g transform="matrix({self.across} 0 0 {self.down} 0 {NECK * (1 - self.down)})">{art}</g>'

    def _worn(self, place: str) -> str:
        art = "".join(part for part in self.parts if f'class="{place}"' in part)
        return self._fitted(art) if place in ("back", "body") else art

    def _limb(self, points: list[complex], width: float, paints: list[str], cap: str = "round") -> str:
        path = "M" + "L".join(map(_xy, points))
        width *= self.girth
        outline = f'<path d="{path}" stroke-width="{width + 2 * INK}" stroke-linecap="{cap}"/>'
        return outline + "".join(f'<path d="{path}" stroke="{p}" stroke-width="{width}"/>' for p in paints)

    def _shadow(self) -> str:
        if self.person.tilt or not {"stand", "wide"} & set(self.person.legs.split()):
            return ""
        return self._fitted('<ellipse cy="316" rx="85" ry="15" fill="#0003" stroke="none"/>')

    def _leg(self, pose: str, side: int) -> str:
        if pose == "none":
            return ""
        hip, knee, foot = (self._grown(point, side) for point in (23 + 186j, *LEGS[pose]))
        pants = self.cloth if self.cut in ("suit", "onesie") else [self.person.pants]
        leg = self._limb([hip, knee, foot], *((23, [self.person.skin]) if self.bare_legs else (33, pants)))
        if self.cut == "shorts":
            leg += self._limb([hip, hip + (knee - hip) * 0.5], 38, pants)
        toward = (foot - knee) / abs(foot - knee)
        heel = foot + toward * 8
        shoe = self.person.skin if self.person.animal else "#f4efe6"
        return leg + self._limb([heel + toward * 6j * side, heel - toward * 16j * side], 19, [shoe])

    def _torso(self) -> str:
        shapes = [TORSO, self.skirt] if self.skirt else [TORSO]
        clothes = "".join(f'<path d="{d}" fill="{paint}"/>' for d in shapes for paint in self.cloth)
        shade = '<path d="M-48 92Q-52 150-45 190L-30 193Q-40 140-34 92Z" fill="#0002" stroke="none"/>'
        neck = f'<path d="M-19 30V56Q-2 76 16 56V30" fill="{self.person.skin}"/>'
        return self._fitted(clothes + shade) + self._worn("body") + neck

    def _head(self) -> str:
        person = self.person
        if person.animal:
            return self._carried(person.head, person.at[2] * 1.25, 0j, 0.5) + self._worn("head")
        colors = {"skin": person.skin, "ink": "#000", "headContrast": person.hair, "clothing": self.color}
        face = pieces("faces").get(person.face) or peep("expression", person.face, colors)
        beard = person.beard and peep("facialHair", person.beard, colors)
        glasses = person.glasses and peep("accessories", person.glasses, colors)
        return (
            peep("head", person.head, colors)
            + self._worn("skin")
            + face
            + beard
            + glasses
            + self._worn("head")
        )

    def _joints(self, pose: str, side: int) -> tuple[complex, complex]:
        if "," not in pose:
            elbow, hand = ARMS[pose]
            return self._grown(elbow, side), self._grown(hand, side)
        x, y, size = self.person.at
        hand = (complex(*map(float, pose.split(","))) - complex(x, y)) * rect(
            100 / size, -radians(self.person.tilt)
        )
        if self.person.flip:
            hand = -hand.conjugate()
        return (self._shoulder(side) + hand) / 2 + 10 * side + 14j, hand

    def _arms(self) -> str:
        person = self.person
        arms = hands = held = ""
        for pose, side in self._pair(person.arms):
            if pose == "none":
                continue
            shoulder, (elbow, hand) = self._shoulder(side), self._joints(pose, side)
            if self.long_sleeves:
                arms += self._limb([shoulder, elbow, hand], 23, self.cloth, "butt")
            else:
                cuff = shoulder + (elbow - shoulder) * 0.6
                arms += self._limb([cuff, elbow, hand], 18, [person.skin])
                arms += self._limb([cuff, cuff], 25, [])
                arms += self._limb([shoulder, cuff], 25, self.cloth, "butt")
            shape = "open" if pose in OPEN_HANDED else "point" if pose == "point" else "fist"
            place = f"translate({_xy(hand)}) rotate({degrees(phase(hand - elbow))}) scale({self.girth})"
            hands += (
                f'<g transform="{place} scale(1 {side})" fill="{person.skin}">{pieces("hands")[shape]}</g>'
            )
            if person.holds and pose not in ("down", "hip"):
                grip = complex(0, hand.imag) if person.arms == "hold" else hand
                held = self._carried(*person.holds, grip, 0.25)
        return arms + held + hands

    def _carried(self, name: str, size: float, grip: complex, share_below: float) -> str:
        art, _, height = prop(name, size)
        place = f"translate({_xy(grip)}) scale({100 / self.person.at[2]}) translate(0 {height * share_below})"
        return f'<g transform="{place}" fill="#000">{art}</g>'


def _xy(point: complex) -> str:
    return f"{point.real:.1f} {point.imag:.1f}"
