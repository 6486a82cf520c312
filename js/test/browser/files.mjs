// Writes compressed levels, for the demo page to open.
import { Document, NodeIO } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer';

/** Makes a level of one square, 3 m up. */
function squareLevel(name) {
    const file = new Document();
    const buffer = file.createBuffer();
    const accessor = (type, array) => file.createAccessor().setType(type).setArray(array).setBuffer(buffer);
    const corners = Float32Array.of(-20, 3, 20, 20, 3, 20, 20, 3, -20, -20, 3, -20);
    const square = file.createPrimitive().setAttribute('POSITION', accessor('VEC3', corners))
        .setIndices(accessor('SCALAR', Uint16Array.of(0, 1, 2, 0, 2, 3)));
    const node = file.createNode(name).setMesh(file.createMesh().addPrimitive(square));
    file.getRoot().setDefaultScene(file.createScene().addChild(node));
    return { file, node, accessor };
}

async function compress(file, Extension, dependencies) {
    file.createExtension(Extension).setRequired(true);
    const io = new NodeIO().registerExtensions([Extension]).registerDependencies(dependencies);
    return Buffer.from(await io.writeBinary(file));
}

export async function dracoLevel() {
    const encoder = await draco.createEncoderModule();
    return compress(squareLevel('floor').file, KHRDracoMeshCompression, { 'draco3d.encoder': encoder });
}

/** The square rises at 1 m/s, and is compressed by meshoptimizer. */
export async function liftLevel(name) {
    const { file, node, accessor } = squareLevel(name);
    const sampler = file.createAnimationSampler().setInput(accessor('SCALAR', Float32Array.of(0, 10)))
        .setOutput(accessor('VEC3', Float32Array.of(0, 0, 0, 0, 10, 0)));
    const channel = file
        .createAnimationChannel()
        .setSampler(sampler)
        .setTargetNode(node)
        .setTargetPath('translation');
    file.createAnimation().addSampler(sampler).addChannel(channel);
    await MeshoptEncoder.ready;
    return compress(file, EXTMeshoptCompression, { 'meshopt.encoder': MeshoptEncoder });
}
