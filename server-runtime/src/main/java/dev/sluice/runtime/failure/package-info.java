/** Records failures, deletes old ones, and serves the API for them, using the packages below this one. */
@NullMarked
package dev.sluice.runtime.failure;

import org.jspecify.annotations.NullMarked;
