"""Builds a level as docs/blender.md describes, and exports it with that page's settings.

    blender --background --factory-startup --python export_level.py -- FILE...

Each feature stands in a lane of its own, which runs along +Y.
"""
import math
import sys

import bpy  # type: ignore

Vector = tuple[float, float, float]


def add_cube(name: str, location: Vector, scale: Vector) -> bpy.types.Object:
    bpy.ops.mesh.primitive_cube_add(location=location)
    cube = bpy.context.object
    cube.name, cube.scale = name, scale
    return cube


def add_empty(name: str, shape: str, location: Vector) -> bpy.types.Object:
    bpy.ops.object.empty_add(type=shape, location=location)
    bpy.context.object.name = name
    return bpy.context.object


def add_stairs() -> None:
    """Five steps of 0.2 m, which exist only if the exporter applies modifiers."""
    array = add_cube("Stairs", (-8, 0, 0.1), (1, 0.5, 0.1)).modifiers.new("Array", "ARRAY")
    array.count, array.relative_offset_displace = 5, (0, 1, 1)
    add_cube("Landing", (-8, 5, 1.5), (1, 0.5, 1.5))


def add_lift(name: str, y: float, frames: int) -> None:
    """Adds a lift that rises by 2 m and comes back. Blender plays 24 frames a second."""
    lift = add_cube(name, (4, y, 0.1), (1, 1, 0.1))
    for frame, height in (1, 0.1), (1 + frames / 2, 2.1), (1 + frames, 0.1):
        lift.location.z = height
        lift.keyframe_insert("location", frame=frame)


def add_balcony() -> None:
    """One U-shaped face, 3 m up."""
    outline = [(-3, 6), (3, 6), (3, 9), (2, 9), (2, 7), (-2, 7), (-2, 9), (-3, 9)]
    mesh = bpy.data.meshes.new("Balcony")
    mesh.from_pydata([(x, y, 3) for x, y in outline], [], [range(len(outline))])
    bpy.context.collection.objects.link(bpy.data.objects.new("Balcony", mesh))


def build_level() -> None:
    floor = bpy.data.objects["Cube"]
    floor.name, floor.location, floor.scale = "Floor", (0, 0, -0.5), (10, 10, 0.5)
    add_empty("spawn", "ARROWS", (0, -8, 0)).rotation_euler.z = math.radians(90)
    add_empty("Exit-goal", "CUBE", (-4, 8, 1))
    add_stairs()
    add_cube("Old wall", (-4, 0, 1), (1, 0.1, 1)).hide_set(True)
    add_cube("Bush-nocol", (0, 0, 1), (1, 0.5, 1))
    add_cube("Fence-colonly", (0, 3, 1), (1, 0.1, 1))
    add_lift("Lift", 0, 96)
    add_lift("Quick lift", 4, 48)
    add_cube("Tank-water", (8, 0, 1.5), (1, 1, 1.5))
    add_cube("Lava-kill", (8, 6, 0.2), (1, 1, 0.2))
    add_balcony()
    bpy.context.scene.frame_set(1)


def export(path: str) -> None:
    if path.endswith(".glb"):
        bpy.ops.export_scene.gltf(filepath=path, export_apply=True, use_visible=True, export_extras=True)
    elif path.endswith(".fbx"):
        bpy.ops.export_scene.fbx(filepath=path, use_visible=True)
    else:
        # OBJ has no empties, so its spawn is a small mesh.
        bpy.data.objects.remove(bpy.data.objects["spawn"])
        add_cube("spawn", (0, -8, 0.1), (0.1, 0.1, 0.1))
        bpy.ops.wm.obj_export(filepath=path)


if __name__ == "__main__":
    build_level()
    for name in sys.argv[sys.argv.index("--") + 1:]:
        export(name)
