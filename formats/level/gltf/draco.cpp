#include "level/gltf/draco.h"

#include <cstdlib>
#include <cstring>
#include <draco/compression/decode.h>
#include <new>

namespace {

uint64_t type_of(draco::DataType type) {
    switch (type) {
    case draco::DT_INT8:
        return TYPE_BYTE;
    case draco::DT_UINT8:
        return TYPE_UBYTE;
    case draco::DT_INT16:
        return TYPE_SHORT;
    case draco::DT_UINT16:
        return TYPE_USHORT;
    case draco::DT_UINT32:
        return TYPE_UINT;
    case draco::DT_FLOAT32:
        return TYPE_FLOAT;
    default:
        return 0;
    }
}

unsigned char *allocate(Elements *elements, size_t count, size_t width, uint64_t type) {
    const size_t stride = width * size_of_type(type);
    auto *bytes = static_cast<unsigned char *>(std::malloc(count * stride + 1));
    if (bytes == nullptr) {
        throw std::bad_alloc();
    }
    *elements = {bytes, count, stride, width, type, false, false, bytes};
    return bytes;
}

void copy_indices(const draco::Mesh &mesh, Elements *indices) {
    unsigned char *out = allocate(indices, size_t{3} * mesh.num_faces(), 1, TYPE_UINT);
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex &corner : mesh.face(face)) {
            const uint32_t index = corner.value();
            std::memcpy(out, &index, sizeof index);
            out += sizeof index;
        }
    }
}

/* Returns false if a point has no value. */
bool copy_attribute(const draco::Mesh &mesh, const draco::PointAttribute &from, Elements *to) {
    unsigned char *out =
        allocate(to, mesh.num_points(), from.num_components(), type_of(from.data_type()));
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
        if (from.mapped_index(point).value() >= from.size()) {
            return false;
        }
        std::memcpy(out + point.value() * to->stride, from.GetAddressOfMappedIndex(point),
                    to->stride);
    }
    return true;
}

} // namespace

DracoResult tr_decode_draco(const unsigned char *bytes, size_t size, Elements *indices,
                            const uint64_t *ids, Elements *attributes, size_t attribute_count) {
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(reinterpret_cast<const char *>(bytes), size);
        const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        if (!decoded.ok()) {
            return DRACO_BROKEN;
        }
        const draco::Mesh &mesh = *decoded.value();
        copy_indices(mesh, indices);
        for (size_t i = 0; i < attribute_count; i++) {
            const draco::PointAttribute *from =
                ids[i] <= UINT32_MAX ? mesh.GetAttributeByUniqueId(static_cast<uint32_t>(ids[i]))
                                     : nullptr;
            if (from != nullptr && type_of(from->data_type()) != 0 &&
                !copy_attribute(mesh, *from, &attributes[i])) {
                return DRACO_BROKEN;
            }
        }
        return DRACO_DECODED;
    } catch (const std::bad_alloc &) {
        return DRACO_NO_MEMORY;
    } catch (const std::exception &) {
        return DRACO_BROKEN;
    }
}
