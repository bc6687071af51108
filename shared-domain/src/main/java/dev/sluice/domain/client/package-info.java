/** The one HTTP client of the admin API, for the console and the command line. */
@NullMarked
package dev.sluice.domain.client;

import org.jspecify.annotations.NullMarked;
