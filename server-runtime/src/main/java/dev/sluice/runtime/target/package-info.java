/** Opens and checks each kind of target. The kinds have a package each. */
@NullMarked
package dev.sluice.runtime.target;

import org.jspecify.annotations.NullMarked;
