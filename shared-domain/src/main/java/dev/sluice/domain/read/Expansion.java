package dev.sluice.domain.read;

/** How much one source may unpack to, over all its entries and inner archives. */
final class Expansion {
    private long left;

    Expansion(long packedSize) {
        left = allowed(packedSize);
    }

    static long allowed(long packedSize) {
        return Math.max(Limits.EXPANSION_ALLOWANCE, packedSize * Limits.EXPANSION_RATIO);
    }

    static BadFile tooLarge() {
        return new BadFile("The archive unpacks to more than " + Limits.EXPANSION_RATIO
                + " times its size, which is past the expansion limit. If it is sound, send its files unpacked.");
    }

    void spend(long bytes) throws BadFile {
        if (bytes > left) {
            throw tooLarge();
        }
        left -= bytes;
    }
}
