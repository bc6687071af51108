/** Fetches files from SFTP servers. */
@NullMarked
package dev.sluice.runtime.source.sftp;

import org.jspecify.annotations.NullMarked;
