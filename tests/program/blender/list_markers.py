"""Imports a glTF file into an empty scene, and prints each mesh's name and its lowest vertex.

    blender --background --factory-startup --python list_markers.py -- FILE
"""
import sys

import bpy  # type: ignore

bpy.ops.wm.read_homefile(use_empty=True)
# Debian 12's Blender fails to import any mesh with the default shading.
bpy.ops.import_scene.gltf(filepath=sys.argv[-1], import_shading="FLAT")
for marker in bpy.data.objects:
    if marker.type == "MESH":
        points = [marker.matrix_world @ vertex.co for vertex in marker.data.vertices]
        tip = min(points, key=lambda point: float(point.z))
        print(marker.name, *tip, "on", marker["object"])
