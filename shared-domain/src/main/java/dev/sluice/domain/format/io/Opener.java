package dev.sluice.domain.format.io;

import java.io.IOException;

/** Starts something from its beginning, as often as it is asked. */
public interface Opener<T> {
    T open() throws IOException;
}
