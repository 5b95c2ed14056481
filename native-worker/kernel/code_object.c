/* Reads resources from the ELF files that compilers write. */
#include <elf.h>
#include <stdio.h>

#include "kernel/resources.h"
#include "support/bytes.h"

enum {
    AMDGPU_METADATA_NOTE = 32,
    CUBIN_SIZED_ATTRIBUTE = 4,
    CUBIN_STACK_BYTES = 0x12,
    CUBIN_REGISTER_COUNT = 0x2F,
};

/* Empty unless all of it is inside `bytes`. */
static tdb_text slice(tdb_text bytes, uint64_t offset, uint64_t size) {
    return offset <= bytes.length && size <= bytes.length - offset
               ? (tdb_text){bytes.start + offset, size}
               : (tdb_text){bytes.start, 0};
}

static bool load(tdb_text bytes, uint64_t offset, void *item, size_t size) {
    const tdb_text piece = slice(bytes, offset, size);
    memcpy(item, piece.start, piece.length);
    return piece.length == size;
}

static bool is_string_at(tdb_text strings, uint64_t offset, const char *wanted) {
    const size_t size = strlen(wanted) + 1;
    return tdb_text_equal(slice(strings, offset, size), (tdb_text){wanted, size});
}

/* All zeros when there is none. */
static Elf64_Shdr find_section(tdb_text object, const char *name) {
    Elf64_Ehdr header = {0};
    Elf64_Shdr names = {0};
    Elf64_Shdr section = {0};
    load(object, 0, &header, sizeof header);
    load(object, header.e_shoff + header.e_shstrndx * sizeof names, &names, sizeof names);
    for (size_t number = 0; number < header.e_shnum; number++) {
        if (load(object, header.e_shoff + number * sizeof section, &section, sizeof section) &&
            is_string_at(slice(object, names.sh_offset, names.sh_size), section.sh_name, name)) {
            return section;
        }
    }
    return (Elf64_Shdr){0};
}

static tdb_text section_bytes(tdb_text object, const char *name) {
    const Elf64_Shdr section = find_section(object, name);
    return slice(object, section.sh_offset, section.sh_size);
}

/* One MessagePack item, without the items that it contains. */
typedef struct {
    uint64_t number;
    tdb_text text;
    uint64_t children; /* a map's keys and values both count */
} packed_item;

static tdb_text take_bytes(tdb_text *rest, uint64_t count) {
    const tdb_text taken = slice(*rest, 0, count);
    *rest = tdb_text_from(*rest, count < rest->length ? count : rest->length);
    return taken;
}

static uint64_t take_big_endian(tdb_text *rest, size_t size) {
    const tdb_text bytes = take_bytes(rest, size);
    uint64_t value = 0;
    for (size_t place = 0; place < bytes.length; place++) {
        value = value << 8 | (uint8_t)bytes.start[place];
    }
    return value;
}

/* Knows the kinds that LLVM writes: integers, booleans, strings, arrays and maps. */
static packed_item take_item(tdb_text *rest) {
    const unsigned tag = (unsigned)take_big_endian(rest, 1);
    packed_item item = {.text = tdb_text_of("")};
    if (tag < 0x80) {
        item.number = tag;
    } else if (tag < 0xA0) {
        item.children = (tag & 0xF) << (tag < 0x90);
    } else if (tag < 0xC0) {
        item.text = take_bytes(rest, tag & 0x1F);
    } else if (tag >= 0xCC && tag <= 0xD3) {
        item.number = take_big_endian(rest, (size_t)1 << (tag & 3));
    } else if (tag >= 0xD9 && tag <= 0xDB) {
        item.text = take_bytes(rest, take_big_endian(rest, (size_t)1 << (tag - 0xD9)));
    } else if (tag >= 0xDC && tag <= 0xDF) {
        item.children = take_big_endian(rest, (size_t)2 << (tag & 1)) << (tag >= 0xDE);
    }
    return item;
}

static void skip_items(tdb_text *rest, uint64_t count) {
    while (count > 0 && rest->length > 0) {
        count += take_item(rest).children - 1;
    }
}

static bool read_amd_kernel(tdb_text *rest, const char *entry, tdb_resources *resources) {
    bool is_entry = false;
    for (uint64_t left = take_item(rest).children / 2; left > 0 && rest->length > 0; left--) {
        const tdb_text key = take_item(rest).text;
        const packed_item value = take_item(rest);
        skip_items(rest, value.children);
        if (tdb_text_is(key, ".name")) {
            is_entry = tdb_text_is(value.text, entry);
        } else if (tdb_text_is(key, ".vgpr_count")) {
            resources->registers = (uint32_t)value.number;
        } else if (tdb_text_is(key, ".group_segment_fixed_size")) {
            resources->lds_bytes = (uint32_t)value.number;
        } else if (tdb_text_is(key, ".vgpr_spill_count")) {
            resources->spills = (uint32_t)value.number;
        }
    }
    return is_entry;
}

static bool read_amd_metadata(tdb_text rest, const char *entry, tdb_resources *resources) {
    for (uint64_t left = take_item(&rest).children / 2; left > 0 && rest.length > 0; left--) {
        if (!tdb_text_is(take_item(&rest).text, "amdhsa.kernels")) {
            skip_items(&rest, 1);
            continue;
        }
        for (uint64_t kernels = take_item(&rest).children; kernels > 0 && rest.length > 0;
             kernels--) {
            *resources = (tdb_resources){0};
            if (read_amd_kernel(&rest, entry, resources)) {
                return true;
            }
        }
    }
    return false;
}

static bool read_amd(tdb_text object, const char *entry, tdb_resources *resources) {
    tdb_text notes = section_bytes(object, ".note");
    Elf64_Nhdr note;
    while (load(take_bytes(&notes, sizeof note), 0, &note, sizeof note)) {
        take_bytes(&notes, ((uint64_t)note.n_namesz + 3) / 4 * 4);
        const tdb_text contents = take_bytes(&notes, ((uint64_t)note.n_descsz + 3) / 4 * 4);
        if (note.n_type == AMDGPU_METADATA_NOTE && read_amd_metadata(contents, entry, resources)) {
            return true;
        }
    }
    return false;
}

/* .nv.info is a list of attributes. Those of a function hold its symbol's number and a value. */
static bool read_cubin(tdb_text object, const char *entry, tdb_resources *resources) {
    const tdb_text symbols = section_bytes(object, ".symtab");
    const tdb_text strings = section_bytes(object, ".strtab");
    tdb_text attributes = section_bytes(object, ".nv.info");
    char shared[64];
    snprintf(shared, sizeof shared, ".nv.shared.%s", entry);
    *resources = (tdb_resources){.lds_bytes = (uint32_t)find_section(object, shared).sh_size};
    uint8_t head[4];
    while (load(take_bytes(&attributes, sizeof head), 0, head, sizeof head)) {
        const size_t size = head[0] == CUBIN_SIZED_ATTRIBUTE ? tdb_load_u16(head + 2) : 0;
        uint32_t words[2];
        Elf64_Sym symbol;
        if (!load(take_bytes(&attributes, size), 0, words, sizeof words) ||
            !load(symbols, words[0] * sizeof symbol, &symbol, sizeof symbol) ||
            !is_string_at(strings, symbol.st_name, entry)) {
            continue;
        }
        if (head[1] == CUBIN_REGISTER_COUNT) {
            resources->registers = words[1];
        } else if (head[1] == CUBIN_STACK_BYTES) {
            resources->spills = words[1] / 4;
        }
    }
    return resources->registers > 0;
}

bool tdb_resources_read(tdb_text object, const char *entry, tdb_resources *resources) {
    Elf64_Ehdr header;
    if (!tdb_text_starts_with(object, ELFMAG) || !load(object, 0, &header, sizeof header)) {
        return false;
    }
    return header.e_machine == EM_CUDA ? read_cubin(object, entry, resources)
                                       : read_amd(object, entry, resources);
}
