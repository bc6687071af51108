package dev.sluice.domain.read;

import java.io.IOException;

/** Starts something from its beginning, as often as it is asked. */
interface Opener<T> {
    T open() throws IOException;
}
