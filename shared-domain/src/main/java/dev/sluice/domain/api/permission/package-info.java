/** Which role may call each route of the admin API, and which calls are audited. */
@NullMarked
package dev.sluice.domain.api.permission;

import org.jspecify.annotations.NullMarked;
