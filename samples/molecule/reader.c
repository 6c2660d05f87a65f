#include "reader.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t"

static const char symbols[] =
    "H HELIBEB C N O F NENAMGALSIP S CLARK CASCTIV CRMNFECONICUZNGAGEASSEBRKRRBSRY ZRNBMOTCRURHPD"
    "AGCDINSNSBTEI XECSBALACEPRNDPMSMEUGDTBDYHOERTMYBLUHFTAW REOSIRPTAUHGTLPBBIPOATRNFRRAACTHPAU "
    "NPPUAMCMBKCFESFMMDNOLR";

static const Element elements[] = {
    {"H ", 0.31F, {0.9F, 0.9F, 0.9F}}, {"D ", 0.31F, {0.9F, 0.9F, 0.7F}},
    {"C ", 0.76F, {0.5F, 0.5F, 0.5F}}, {"N ", 0.71F, {0.2F, 0.3F, 1.0F}},
    {"O ", 0.66F, {1.0F, 0.1F, 0.1F}}, {"F ", 0.57F, {0.6F, 0.9F, 0.3F}},
    {"P ", 1.07F, {1.0F, 0.5F, 0.0F}}, {"S ", 1.05F, {1.0F, 0.9F, 0.2F}},
    {"CL", 1.02F, {0.1F, 0.9F, 0.1F}}, {"BR", 1.20F, {0.6F, 0.2F, 0.2F}}};
static const Element any_other = {"", 1.3F, {1.0F, 0.5F, 0.7F}};
/* Such as a massless site. It makes no bonds. */
static const Element unnamed = {"? ", 0, {0.6F, 0.6F, 0.6F}};

typedef struct {
    const unsigned char *next, *end;
    int unit;     /* Bytes for each character: 2 in UTF-16. */
    int low_byte; /* Which of them holds ASCII. */
    int number;
    char line[256]; /* In capitals, and cut short if need be. */
} Lines;

static Lines lines_of(const char* text, size_t size) {
    Lines lines = {(const unsigned char*)text, (const unsigned char*)text + size, 1, 0, 0, ""};
    if (size >= 3 && !memcmp(text, "\xef\xbb\xbf", 3)) lines.next += 3;
    if (size >= 2 && (!memcmp(text, "\xff\xfe", 2) || !memcmp(text, "\xfe\xff", 2))) {
        lines.next += 2;
        lines.end -= size % 2;
        lines.unit = 2;
        lines.low_byte = text[0] == '\xfe';
    }
    return lines;
}

static int peek(const Lines* lines) {
    return lines->next < lines->end ? lines->next[lines->low_byte] : EOF;
}

static int next_line(Lines* lines) {
    ++lines->number;
    if (peek(lines) == EOF) return 0;
    memset(lines->line, 0, sizeof lines->line);
    for (size_t length = 0; peek(lines) != EOF;) {
        const int character = peek(lines);
        lines->next += lines->unit;
        if (character == '\r' && peek(lines) == '\n') continue;
        if (character == '\r' || character == '\n') break;
        if (length + 1 < sizeof lines->line) lines->line[length++] = (char)toupper(character);
    }
    return 1;
}

static int fail(Molecule* molecule, const Lines* lines, const char* problem) {
    molecule_free(molecule);
    if (lines) {
        snprintf(molecule->error, sizeof molecule->error, "line %d: %s", lines->number, problem);
    } else {
        snprintf(molecule->error, sizeof molecule->error, "%s", problem);
    }
    return 0;
}

/* By its symbol or its atomic number. Null if there is none. */
static const Element* find_element(const char* name) {
    const size_t letters = strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    if (letters > 2) return NULL;
    const char padded[2] = {name[0], letters == 2 ? name[1] : ' '};
    const long number = letters ? 0 : strtol(name, NULL, 10);
    const int by_number = number >= 1 && number <= (long)sizeof symbols / 2;
    const char* symbol = by_number ? symbols + 2 * (number - 1) : padded;

    for (size_t index = 0; index < sizeof elements / sizeof *elements; ++index) {
        if (!memcmp(elements[index].symbol, symbol, 2)) return &elements[index];
    }
    for (const char* other = symbols; *other; other += 2) {
        if (!memcmp(other, symbol, 2)) return &any_other;
    }
    return NULL;
}

static int to_coordinate(const char* text, float* coordinate) {
    char* end = NULL;
    const double number = text ? strtod(text, &end) : 0;
    if (!text || end == text || end[strspn(end, BLANKS)] || !(fabs(number) <= 1e6)) return 0;
    *coordinate = (float)number;
    return 1;
}

static int add_atom(Molecule* molecule, const Lines* lines, const Element* element,
                    char* const coordinates[3]) {
    if (molecule->atom_count == MOST_ATOMS) return fail(molecule, lines, "over 50,000 atoms");
    Atom* atom = &molecule->atoms[molecule->atom_count++];
    for (int axis = 0; axis < 3; ++axis) {
        if (!to_coordinate(coordinates[axis], &atom->position[axis])) {
            return fail(molecule, lines, "an atom needs three coordinates, each within a million");
        }
    }
    atom->element = element ? element : &unnamed;
    molecule->unnamed_count += !element;
    return 1;
}

static int parse_xyz(Molecule* molecule, Lines* lines) {
    char* end = NULL;
    const long count = strtol(lines->line, &end, 10);
    if (count < 1 || count > MOST_ATOMS || (*end && !strchr(BLANKS, *end))) {
        return fail(molecule, lines, "the number of atoms must be from 1 to 50,000");
    }
    const int has_comment = next_line(lines);
    while (molecule->atom_count < count) {
        if (!has_comment || !next_line(lines)) {
            return fail(molecule, lines, "the file ends before its last atom");
        }
        const char* name = strtok(lines->line, BLANKS);
        char* coordinates[3];
        for (int axis = 0; axis < 3; ++axis) coordinates[axis] = strtok(NULL, BLANKS);
        if (!add_atom(molecule, lines, name ? find_element(name) : NULL, coordinates)) return 0;
    }
    return 1;
}

/* Copies a field of fixed columns, less its blanks. */
static char* word_in(char* word, const char* field, size_t width) {
    size_t length = 0;
    for (size_t index = 0; index < width && field[index]; ++index) {
        if (field[index] != ' ') word[length++] = field[index];
    }
    word[length] = 0;
    return word;
}

/* As GROMACS names them: an ion is a residue of its own name, and any other name starts with the
   one letter of its element. Massless sites start with M, LP or EP, which are none. */
static const Element* element_of_names(const char* atom, const char* residue) {
    static const char* const charmm_ions[][2] = {
        {"SOD", "NA"}, {"CLA", "CL"}, {"POT", "K"}, {"CAL", "CA"}};
    const size_t letters = strcspn(atom, "+-0123456789");
    if (letters && letters == strcspn(residue, "+-0123456789") &&
        !strncmp(atom, residue, letters)) {
        for (size_t index = 0; index < sizeof charmm_ions / sizeof *charmm_ions; ++index) {
            if (!strcmp(atom, charmm_ions[index][0])) return find_element(charmm_ions[index][1]);
        }
        return find_element(atom);
    }
    const char first[2] = {atom[strspn(atom, "0123456789")], 0};
    return isalpha((unsigned char)first[0]) ? find_element(first) : NULL;
}

/* Old files have no element column. In HETATM records, a symbol of two letters starts the name. */
static const Element* element_of_record(const char* record) {
    char column[3], atom[5], residue[5];
    const char name[3] = {record[12], record[13]};
    const Element* element =
        isalpha((unsigned char)*word_in(column, record + 76, 2)) ? find_element(column) : NULL;
    const int is_hydrogen = name[0] == 'H' && record[15] != ' ';
    if (!element && record[0] == 'H' && isalpha((unsigned char)name[0]) && !is_hydrogen)
        element = find_element(name);
    return element
               ? element
               : element_of_names(word_in(atom, record + 12, 4), word_in(residue, record + 17, 4));
}

/* A title, the number of atoms, and then fixed columns whose width the decimal points tell. */
static size_t gro_column_width(Lines lines) {
    const int has_title = next_line(&lines);
    const int has_count = has_title && next_line(&lines) &&
                          !lines.line[strspn(lines.line, BLANKS "0123456789")] &&
                          strtol(lines.line, NULL, 10) > 0;
    if (!has_count || !next_line(&lines)) return 0;
    const char* first = strchr(lines.line, '.');
    const char* second = first ? strchr(first + 1, '.') : NULL;
    const int is_numbered =
        isdigit((unsigned char)lines.line[4]) && isdigit((unsigned char)lines.line[19]);
    return is_numbered && first == lines.line + 24 && second && second - first < 20 ? second - first
                                                                                    : 0;
}

static int parse_gro(Molecule* molecule, Lines* lines, size_t width) {
    next_line(lines);
    next_line(lines);
    for (long left = strtol(lines->line, NULL, 10); left > 0; --left) {
        if (!next_line(lines)) return fail(molecule, lines, "the file ends before its last atom");
        char fields[3][20], atom[6], residue[6];
        char* coordinates[3];
        for (int axis = 0; axis < 3; ++axis)
            coordinates[axis] = word_in(fields[axis], lines->line + 20 + width * axis, width);
        const Element* element = element_of_names(word_in(atom, lines->line + 10, 5),
                                                  word_in(residue, lines->line + 5, 5));
        if (!add_atom(molecule, lines, element, coordinates)) return 0;
        for (int axis = 0; axis < 3; ++axis)
            molecule->atoms[molecule->atom_count - 1].position[axis] *= 10; /* From nanometres. */
    }
    return 1;
}

static int parse_pdb(Molecule* molecule, Lines* lines) {
    const Lines first = *lines;
    do {
        const char* record = lines->line;
        if (!strncmp(record, "END", 3)) break;
        if (strncmp(record, "ATOM ", 5) != 0 && strncmp(record, "HETATM", 6) != 0) continue;
        char fields[3][9] = {""};
        for (int axis = 0; axis < 3; ++axis) memcpy(fields[axis], record + 30 + 8 * axis, 8);
        char* const coordinates[3] = {fields[0], fields[1], fields[2]};
        if (!add_atom(molecule, lines, element_of_record(record), coordinates)) return 0;
    } while (next_line(lines));
    return molecule->atom_count ||
           fail(molecule, &first, "no number of atoms (XYZ), and no ATOM record follows (PDB)");
}

static int parse_any(Molecule* molecule, Lines* lines) {
    const size_t gro_width = gro_column_width(*lines);
    if (gro_width) return parse_gro(molecule, lines, gro_width);
    char first = 0;
    while (!first) {
        if (!next_line(lines)) return fail(molecule, lines, "the file is empty");
        first = lines->line[strspn(lines->line, BLANKS)];
    }
    return (strchr("+-0123456789", first) ? parse_xyz : parse_pdb)(molecule, lines);
}

static float distance(const float* a, const float* b) {
    const float x = a[0] - b[0], y = a[1] - b[1], z = a[2] - b[2];
    return sqrtf(x * x + y * y + z * z);
}

static void center(Molecule* molecule) {
    const Atom* end = molecule->atoms + molecule->atom_count;
    const float origin[3] = {0};
    double sum[3] = {0};
    for (const Atom* atom = molecule->atoms; atom < end; ++atom) {
        for (int axis = 0; axis < 3; ++axis) sum[axis] += atom->position[axis];
    }
    for (Atom* atom = molecule->atoms; atom < end; ++atom) {
        for (int axis = 0; axis < 3; ++axis) {
            atom->position[axis] -= (float)(sum[axis] / molecule->atom_count);
        }
        const float reach = distance(atom->position, origin) + atom->element->bond_radius + 1;
        molecule->radius = fmaxf(molecule->radius, reach);
    }
}

static int by_x(const void* a, const void* b) {
    const float first = ((const Atom*)a)->position[0], second = ((const Atom*)b)->position[0];
    return (first > second) - (first < second);
}

enum { MOST_BONDS_FROM_AN_ATOM = 8 };

/* Sorted along x, an atom can be bonded only to the few that follow it. */
static void find_bonds(Molecule* molecule) {
    const float slack = 0.4F, longest = 2 * any_other.bond_radius + slack;
    const Atom* atoms = molecule->atoms;
    qsort(molecule->atoms, molecule->atom_count, sizeof *atoms, by_x);
    for (int a = 0; a < molecule->atom_count; ++a) {
        const int full = molecule->bond_count + MOST_BONDS_FROM_AN_ATOM;
        for (int b = a + 1; b < molecule->atom_count && molecule->bond_count < full; ++b) {
            if (atoms[b].position[0] - atoms[a].position[0] > longest) break;
            if (atoms[a].element == &unnamed || atoms[b].element == &unnamed) continue;
            const float reach = atoms[a].element->bond_radius + atoms[b].element->bond_radius;
            if (distance(atoms[a].position, atoms[b].position) < reach + slack) {
                molecule->bonds[molecule->bond_count++] = (Bond){a, b};
            }
        }
    }
}

int molecule_parse(Molecule* molecule, const char* text, size_t size) {
    *molecule = (Molecule){.atoms = malloc(sizeof(Atom) * MOST_ATOMS),
                           .bonds = malloc(sizeof(Bond) * MOST_ATOMS * MOST_BONDS_FROM_AN_ATOM)};
    if (!molecule->atoms || !molecule->bonds) return fail(molecule, NULL, "out of memory");
    Lines lines = lines_of(text, size);
    if (!parse_any(molecule, &lines)) return 0;
    center(molecule);
    find_bonds(molecule);
    return 1;
}

int molecule_read(Molecule* molecule, const char* path) {
    const size_t limit = (size_t)MOST_MEGABYTES << 20;
    *molecule = (Molecule){0};
    FILE* file = fopen(path, "rb");
    if (!file) return fail(molecule, NULL, strerror(errno));
    char* text = malloc(limit + 1);
    const size_t size = text ? fread(text, 1, limit + 1, file) : 0;
    const int succeeded = !text || ferror(file) ? fail(molecule, NULL, strerror(errno))
                          : size > limit        ? fail(molecule, NULL, "the file is over 64 MB")
                                                : molecule_parse(molecule, text, size);
    free(text);
    fclose(file);
    return succeeded;
}

void molecule_free(Molecule* molecule) {
    free(molecule->atoms);
    free(molecule->bonds);
    *molecule = (Molecule){0};
}
