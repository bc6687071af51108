/** The bytes of a file, the limits on reading it, and the exceptions that tell a bad file from a failing store. */
@NullMarked
package dev.sluice.domain.format.io;

import org.jspecify.annotations.NullMarked;
