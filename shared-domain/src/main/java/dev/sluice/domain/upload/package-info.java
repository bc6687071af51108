/** Sends local files to the raw bucket through the admin API, for the console and the command line alike. */
@NullMarked
package dev.sluice.domain.upload;

import org.jspecify.annotations.NullMarked;
