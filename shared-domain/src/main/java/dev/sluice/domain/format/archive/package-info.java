/** Unpacks zip, tar and gzip files within the limits on their size. */
@NullMarked
package dev.sluice.domain.format.archive;

import org.jspecify.annotations.NullMarked;
