package dev.sluice.domain.read;

/** A file ends before it should. What came before the end is sound. */
final class CutShort extends BadFile {
    CutShort(String thing) {
        super("The " + thing + " is cut short, so its end is missing. Send the whole file again.");
    }
}
