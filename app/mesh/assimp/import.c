#include "mesh/import.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <string.h>

#include "base/memory.h"

typedef struct {
    const MeshSource *source;
    const struct aiScene *scene;
    Soup *soup;
    uint64_t expected_triangles;
    Error *error;
} Import;

typedef bool MeshVisitor(Import *import, const struct aiMesh *mesh,
                         const struct aiMatrix4x4 *transform);

// NOLINTNEXTLINE(misc-no-recursion): Assimp has built the tree by deeper calls than these
static bool visit_meshes(Import *import, const struct aiNode *node, struct aiMatrix4x4 transform,
                         MeshVisitor *visit) {
    aiMultiplyMatrix4(&transform, &node->mTransformation);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        if (!visit(import, import->scene->mMeshes[node->mMeshes[i]], &transform)) {
            return false;
        }
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        if (!visit_meshes(import, node->mChildren[i], transform, visit)) {
            return false;
        }
    }
    return true;
}

static bool visit_scene(Import *import, MeshVisitor *visit) {
    struct aiMatrix4x4 identity;
    aiIdentityMatrix4(&identity);
    return !import->scene->mRootNode ||
           visit_meshes(import, import->scene->mRootNode, identity, visit);
}

static bool comes_before(const struct aiMesh *mesh, unsigned a, unsigned b) {
    const struct aiVector3D p = mesh->mVertices[a];
    const struct aiVector3D q = mesh->mVertices[b];
    return p.x != q.x ? p.x < q.x : p.y != q.y ? p.y < q.y : p.z < q.z;
}

static void reverse(unsigned *indices, unsigned count) {
    for (unsigned i = 0; i < count / 2; i++) {
        const unsigned index = indices[i];
        indices[i] = indices[count - 1 - i];
        indices[count - 1 - i] = index;
    }
}

// Makes the start and the direction depend on the positions alone, so that a polygon and its
// flipped copy fall into the same triangles.
static void order_polygon(const struct aiMesh *mesh, unsigned *indices, unsigned count) {
    unsigned first = 0;
    for (unsigned i = 1; i < count; i++) {
        first = comes_before(mesh, indices[i], indices[first]) ? i : first;
    }
    reverse(indices, first + 1);
    reverse(indices + first + 1, count - first - 1);
    if (comes_before(mesh, indices[count - 1], indices[1])) {
        reverse(indices + 1, count - 1);
    }
}

// Assimp's triangulation trusts the indices, also those of meshes that no node shows.
static bool prepare_faces(const Import *import, const struct aiMesh *mesh) {
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace face = mesh->mFaces[i];
        for (unsigned corner = 0; corner < face.mNumIndices; corner++) {
            if (face.mIndices[corner] >= mesh->mNumVertices) {
                return source_refuse(import->source, import->error,
                                     "a face uses a vertex that the file does not have");
            }
        }
        if (face.mNumIndices > 3) {
            order_polygon(mesh, face.mIndices, face.mNumIndices);
        }
    }
    return true;
}

static bool count_triangles(Import *import, const struct aiMesh *mesh,
                            const struct aiMatrix4x4 *transform) {
    (void)transform;
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const unsigned corners = mesh->mFaces[i].mNumIndices;
        import->expected_triangles += corners > 2 ? corners - 2 : 0;
    }
    return source_check_triangles(import->source, import->expected_triangles, import->error);
}

static bool are_equal(const Triple *a, const Triple *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

static bool collect_triangles(Import *import, const struct aiMesh *mesh,
                              const struct aiMatrix4x4 *transform) {
    Soup *soup = import->soup;
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        if (mesh->mFaces[i].mNumIndices != 3) {
            continue;
        }
        Triple *corners = &soup->corners[3 * soup->triangle_count];
        for (int corner = 0; corner < 3; corner++) {
            struct aiVector3D position = mesh->mVertices[mesh->mFaces[i].mIndices[corner]];
            aiTransformVecByMatrix4(&position, transform);
            // Adding 0 turns -0 into 0.
            const Vertex vertex = {{position.x + 0.0F, position.y + 0.0F, position.z + 0.0F}};
            if (!isfinite(vertex.at[0]) || !isfinite(vertex.at[1]) || !isfinite(vertex.at[2])) {
                return source_refuse(import->source, import->error, "a vertex is not finite");
            }
            memcpy(&corners[corner], &vertex, sizeof vertex);
        }
        soup->triangle_count += !are_equal(&corners[0], &corners[1]) &&
                                !are_equal(&corners[1], &corners[2]) &&
                                !are_equal(&corners[2], &corners[0]);
    }
    return true;
}

static bool read_scene(Import *import) {
    for (unsigned i = 0; i < import->scene->mNumMeshes; i++) {
        if (!prepare_faces(import, import->scene->mMeshes[i])) {
            return false;
        }
    }
    if (!visit_scene(import, count_triangles)) {
        return false;
    }
    if (import->expected_triangles == 0) {
        return true;
    }
    import->scene = aiApplyPostProcessing(import->scene, aiProcess_Triangulate);
    if (!import->scene) {
        return source_refuse(import->source, import->error, "its polygons are broken");
    }
    import->soup->corners = allocate(3 * (size_t)import->expected_triangles, sizeof(Triple));
    return visit_scene(import, collect_triangles);
}

bool soup_import(const MeshSource *source, Soup *soup, Error *error) {
    *soup = (Soup){0};
    Import import = {.source = source, .soup = soup, .error = error};
    // glTF may keep its numbers in other files, which Assimp finds from the path.
    import.scene =
        source->format == FORMAT_GLTF || source->format == FORMAT_GLB
            ? aiImportFile(source->path, 0)
            : aiImportFileFromMemory(source->bytes, (unsigned)source->length, 0, source->extension);
    if (!import.scene) {
        return source_refuse(source, error, "the file is broken or has no triangles (Assimp: %s)",
                             aiGetErrorString());
    }
    const bool is_read = read_scene(&import);
    aiReleaseImport(import.scene);
    return is_read;
}
