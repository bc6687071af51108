package dev.sluice.runtime.failure.log;

import dev.sluice.domain.model.name.Digests;

/** Makes ids from users' text, so that the text itself never becomes a key or a field name. */
public final class ShortIds {
    private static final int DIGITS = 24;

    private ShortIds() {}

    public static String of(String text) {
        return Digests.sha256(text).substring(0, DIGITS);
    }
}
