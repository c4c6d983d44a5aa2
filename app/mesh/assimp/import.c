#include "mesh/import.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "mesh/assimp/files.h"
#include "mesh/polygon.h"

typedef struct {
    const MeshSource *source;
    const struct aiScene *scene;
    Soup *soup;
    uint64_t expected_triangles;
    Vertex *polygon, *triangles; // room for the largest face
    bool has_lost_faces;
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

static bool count_triangles(Import *import, const struct aiMesh *mesh,
                            const struct aiMatrix4x4 *transform) {
    (void)transform;
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const unsigned corners = mesh->mFaces[i].mNumIndices;
        if (corners > MESH_MOST_CORNERS) {
            return source_refuse(import->source, import->error,
                                 "a face may have at most %d corners; export the mesh triangulated",
                                 MESH_MOST_CORNERS);
        }
        import->expected_triangles += corners > 2 ? corners - 2 : 0;
    }
    return import->expected_triangles == 0 ||
           source_check_triangles(import->source, import->expected_triangles, import->error);
}

static bool read_polygon(Import *import, const struct aiMesh *mesh, struct aiFace face,
                         const struct aiMatrix4x4 *transform) {
    for (unsigned i = 0; i < face.mNumIndices; i++) {
        if (import->has_lost_faces || !mesh->mVertices || face.mIndices[i] >= mesh->mNumVertices) {
            return source_refuse(import->source, import->error,
                                 "a face uses a vertex that the file does not have");
        }
        struct aiVector3D at = mesh->mVertices[face.mIndices[i]];
        aiTransformVecByMatrix4(&at, transform);
        if (!isfinite(at.x) || !isfinite(at.y) || !isfinite(at.z)) {
            return source_refuse(import->source, import->error, "a vertex is not finite");
        }
        import->polygon[i] = (Vertex){{ at.x + 0.0F, at.y + 0.0F, at.z + 0.0F }}; // -0 becomes 0
    }
    return true;
}

static bool collect_triangles(Import *import, const struct aiMesh *mesh,
                              const struct aiMatrix4x4 *transform) {
    Soup *soup = import->soup;
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace face = mesh->mFaces[i];
        if (face.mNumIndices < 3) {
            continue;
        }
        if (!read_polygon(import, mesh, face, transform)) {
            return false;
        }
        polygon_split(import->polygon, face.mNumIndices, import->triangles);
        for (size_t triangle = 0; triangle < face.mNumIndices - 2; triangle++) {
            const Vertex *corners = &import->triangles[3 * triangle];
            if (!vertex_equals(corners[0], corners[1]) && !vertex_equals(corners[1], corners[2]) &&
                !vertex_equals(corners[2], corners[0])) {
                memcpy(&soup->corners[3 * soup->triangle_count++], corners, 3 * sizeof *corners);
            }
        }
    }
    return true;
}

// Only its log tells that Assimp has left a hole for a glTF face with a wrong index.
static void watch_log(const char *message, char *user) {
    Import *import = (void *)user;
    if (strstr(message, "out-of-range indices")) {
        import->has_lost_faces = true;
    }
}

bool soup_import(const MeshSource *source, Soup *soup, Error *error) {
    *soup = (Soup){0};
    Import import = {.source = source, .soup = soup, .error = error};
    const struct aiLogStream log = {watch_log, (char *)&import};
    aiAttachLogStream(&log);
    import.scene = assimp_read(source);
    aiDetachLogStream(&log);
    if (!import.scene) {
        return source_refuse(source, error, "the file is cut or broken (Assimp: %.160s)",
                             aiGetErrorString());
    }
    bool is_read = visit_scene(&import, count_triangles);
    if (is_read) {
        soup->corners = allocate(3 * (size_t)import.expected_triangles, sizeof *soup->corners);
        import.polygon = allocate(MESH_MOST_CORNERS, sizeof *import.polygon);
        import.triangles = allocate(3 * (size_t)MESH_MOST_CORNERS, sizeof *import.triangles);
        is_read = visit_scene(&import, collect_triangles);
        free(import.polygon);
        free(import.triangles);
    }
    aiReleaseImport(import.scene);
    return is_read;
}
