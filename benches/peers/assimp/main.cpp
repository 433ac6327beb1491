// The stages of Assimp that match `cpu_ms` of `madang bench import`.
#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>

#include <cmath>
#include <cstdio>
#include <ctime>

int main(int count, char** arguments) {
    if (count != 2) return 2;
    const unsigned completing = aiProcess_Triangulate | aiProcess_GenNormals | aiProcess_GenUVCoords |
                                aiProcess_CalcTangentSpace;
    const unsigned tidying = aiProcess_JoinIdenticalVertices | aiProcess_LimitBoneWeights |
                             aiProcess_ImproveCacheLocality;
    double least_ms = INFINITY;
    for (int round = 0; round < 3; round++) {
        Assimp::Importer importer;
        const std::clock_t started = std::clock();
        if (!importer.ReadFile(arguments[1], completing | tidying)) {
            std::puts(R"({"system": "assimp", "cpu_ms": null})");
            return 0;
        }
        least_ms = std::fmin(least_ms, 1000.0 * (std::clock() - started) / CLOCKS_PER_SEC);
    }
    std::printf("{\"system\": \"assimp\", \"cpu_ms\": %.3f}\n", least_ms);
}
