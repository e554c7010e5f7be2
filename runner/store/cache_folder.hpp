#pragma once

#include "runner/base/draft.hpp"

// The folder that the stores share.
namespace gavel {

// Makes it, private since it holds students' programs. Throws if it cannot.
void make_cache_folder(const fs::path& cache);

// These put a file or folder at `entry`, beneath the cache, or take it away, in one step. Only saving throws.
void save_in_cache(const fs::path& cache, const fs::path& entry, const Maker& make);
void remove_from_cache(const fs::path& cache, const fs::path& entry);

// Of a file, or of all beneath a folder. What another gavel removes meanwhile counts as nothing.
Bytes size_on_disk(const fs::path& path);

// Removes all that the stores hold. Gavels that are running only lose what they might have reused.
void clear_cache(const fs::path& cache);

}  // namespace gavel
