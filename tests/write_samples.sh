#!/bin/sh
# Writes one small level in every format, into the working directory, for the tests and as seeds
# for the fuzzers. Third-party tools encode the level. It has 5 triangles, from -8,0,-6 to 8,2.75,6.
set -eu

cat >plain.obj <<'END'
o floor
v -8 0 -6
v 8 0 -6
v 8 0 6
v -8 0 6
f 4 3 2
f 4 2 1
o tent-nocol
v 1 0.5 1
v 3 0.5 1
v 2 0.5 3
v 2 2.75 2
f 5 8 6
f 6 8 7
f 7 8 5
END

export_as() { assimp export plain.obj "$1" "-f$2" -jiv >/dev/null; }
export_as text.stl stl
export_as binary.stl stlb
export_as text.ply ply
export_as binary.ply plyb
export_as text.fbx fbxa
sed -i '/"UnitScaleFactor"/s/1$/100/' text.fbx
export_as plain.glb glb2
export_as plain.gltf gltf2

pack() { gltfpack -i plain.glb -kn -vp 16 -o "$@"; }
pack quantized.glb
pack meshopt.glb -cc
pack meshopt.gltf -cc

sed -E "s|\"meshopt.bin\"|\"data:;base64,$(base64 -w0 meshopt.bin)\"|" meshopt.gltf >embedded.gltf

# The accessors keep the counts from before Draco joined the points, as some encoders leave them.
draco_encoder -i plain.obj -o draco.bin -qp 16 >/dev/null
size=$(wc -c <draco.bin)
cat >draco.gltf <<END
{"asset": {"version": "2.0"}, "extensionsRequired": ["KHR_draco_mesh_compression"],
 "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
 "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "extensions":
   {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}}}]}],
 "accessors": [{"componentType": 5126, "type": "VEC3", "count": 15},
               {"componentType": 5123, "type": "SCALAR", "count": 15}],
 "bufferViews": [{"buffer": 0, "byteLength": $size}],
 "buffers": [{"uri": "draco.bin", "byteLength": $size}]}
END
