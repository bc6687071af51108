/** The commands that find, repair and replay failed records. */
@NullMarked
package dev.sluice.runtime.cli.failures;

import org.jspecify.annotations.NullMarked;
