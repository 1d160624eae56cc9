"""Poses seeded scenes with Blender's constraints, and records its answers for blender.test.js.

    blender --background --factory-startup --python tests/clients/blender/record.py

Each case has glTF nodes, a rule, and the world matrix that Blender gives some of the nodes.
"""

import json
import random
from pathlib import Path

import bpy
from mathutils import Matrix, Quaternion, Vector

CASES_OF_EACH_KIND = 12


def point(size: float) -> Vector:
    return Vector([random.uniform(-size, size) for _ in range(3)])


def placement() -> Matrix:
    rotation = Quaternion([random.gauss(0, 1) for _ in range(4)]).normalized()
    return Matrix.LocRotScale(point(3), rotation, [random.uniform(0.5, 2)] * 3)


def add(name: str, local: Matrix, parent=None, data=None) -> bpy.types.Object:
    added = bpy.data.objects.new(name, data)
    bpy.context.collection.objects.link(added)
    added.parent, added.matrix_basis = parent, local
    return added


def rounded(numbers) -> list[float]:
    return [round(number, 6) for number in numbers]


def node(name: str, local: Matrix, *children: int) -> dict:
    translation, (w, x, y, z), scale = local.decompose()
    parts = {"translation": translation, "rotation": (x, y, z, w), "scale": scale}
    found = {"name": name} | {key: rounded(value) for key, value in parts.items()}
    return found | ({"children": children} if children else {})


def columns(matrix: Matrix) -> list[float]:
    return rounded(number for column in matrix.col for number in column)


def copy_rotation(index: int) -> dict:
    names = ["Mount", "Source", "Stand", "Target"]
    at = {name: placement() for name in names}
    source = add("Source", at["Source"], add("Mount", at["Mount"]))
    constraint = source.constraints.new("COPY_ROTATION")
    constraint.target = add("Target", at["Target"], add("Stand", at["Stand"]))
    constraint.influence = weight = 1 if index % 3 else 0.5
    bpy.context.view_layer.update()
    children = {"Mount": [1], "Stand": [3]}
    return {
        "nodes": [node(name, at[name], *children.get(name, [])) for name in names],
        "rule": {"source": "Source", "target": "Target", "mode": "copy-rotation", "weight": weight},
        "worlds": {"Source": columns(source.matrix_world)},
    }


def reach(_index: int) -> dict:
    """The elbow is a hinge, and bends toward the upper bone's x, as a pole angle of 0 expects."""
    elbow = Vector([random.uniform(0.1, 0.4), random.uniform(0.7, 1.2), 0])
    wrist = Vector([0, elbow.y + random.uniform(0.7, 1.2), 0])
    rig = add("Rig", placement(), data=bpy.data.armatures.new("Rig"))
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    upper, lower = (rig.data.edit_bones.new(name) for name in ["Upper", "Lower"])
    upper.tail, lower.head, lower.tail, lower.parent = elbow, elbow, wrist, upper
    for bone in upper, lower:
        bone.align_roll([0, 0, 1])
    bpy.ops.object.mode_set(mode="OBJECT")

    goal = Matrix.Translation(rig.matrix_basis @ (point(1).normalized() * random.uniform(0.8, 1.4)))
    pole = Matrix.Translation(rig.matrix_basis @ point(3))
    posed = rig.pose.bones
    posed["Lower"].lock_ik_x = posed["Lower"].lock_ik_y = True
    constraint = posed["Lower"].constraints.new("IK")
    constraint.target, constraint.pole_target = add("Goal", goal), add("Pole", pole)
    constraint.chain_count = 2
    bpy.context.view_layer.update()

    upper, lower = rig.data.bones
    return {
        "nodes": [
            node("Rig", rig.matrix_basis, 1),
            node("Upper", upper.matrix_local, 2),
            node("Lower", upper.matrix_local.inverted() @ lower.matrix_local, 3),
            node("Hand", Matrix.Translation([0, lower.length, 0])),
            node("Goal", goal),
            node("Pole", pole),
        ],
        "rule": {"source": "Hand", "target": "Goal", "mode": "reach", "pole": "Pole"},
        "worlds": {bone.name: columns(rig.matrix_world @ bone.matrix) for bone in posed},
    }


random.seed(1)
cases = [kind(i) for kind in (copy_rotation, reach) for i in range(CASES_OF_EACH_KIND)]
lines = ",\n".join(json.dumps(case, separators=(",", ":")) for case in cases)
Path(__file__).with_name("answers.json").write_text(
    f'{{"blender":"{bpy.app.version_string}","cases":[\n{lines}\n]}}\n'
)
