package dev.sluice.domain.read;

/** A file can be read in two ways, and a setting would say which. */
final class AmbiguousFile extends BadFile {
    AmbiguousFile(String reason) {
        super(reason);
    }
}
