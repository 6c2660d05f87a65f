#include <cmath>
#include <span>
#include <string_view>

#include "tests/fuzz/expect.hpp"

extern "C" {
#include "samples/molecule/reader.h"
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    using stereoshim::test::expect;
    Molecule molecule;
    if (!molecule_parse(&molecule, bytes, size)) {
        expect(std::string_view(molecule.error).starts_with("line "), "an error names its line");
        return 0;
    }
    expect(molecule.atom_count > 0 && std::isfinite(molecule.radius), "there is a thing to draw");
    for (const Atom& atom : std::span(molecule.atoms, molecule.atom_count)) {
        const auto [x, y, z] = atom.position;
        expect(atom.element && std::hypot(x, y, z) <= molecule.radius,
               "the radius holds each atom");
    }
    for (const auto [first, second] : std::span(molecule.bonds, molecule.bond_count)) {
        expect(0 <= first && first < second && second < molecule.atom_count,
               "a bond joins two atoms");
    }
    molecule_free(&molecule);
    return 0;
}
