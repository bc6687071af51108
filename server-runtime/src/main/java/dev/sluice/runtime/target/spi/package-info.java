/** What a target driver implements, and what it is given to deliver. */
@NullMarked
package dev.sluice.runtime.target.spi;

import org.jspecify.annotations.NullMarked;
