/** How the admin API refuses a request: the codes, the exception and the reply's body. */
@NullMarked
package dev.sluice.domain.api.error;

import org.jspecify.annotations.NullMarked;
