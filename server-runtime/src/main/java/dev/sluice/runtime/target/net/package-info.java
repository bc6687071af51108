/** What connections to other people's systems have in common: which addresses are allowed, and whom to trust. */
@NullMarked
package dev.sluice.runtime.target.net;

import org.jspecify.annotations.NullMarked;
