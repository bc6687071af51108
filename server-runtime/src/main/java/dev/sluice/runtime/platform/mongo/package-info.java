/** The connection to MongoDB, and the format version of what Sluice stores there. */
@NullMarked
package dev.sluice.runtime.platform.mongo;

import org.jspecify.annotations.NullMarked;
