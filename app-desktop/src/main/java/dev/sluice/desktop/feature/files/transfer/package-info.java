/** Uploads under way. They are written down first, so they outlast the console and the runtime. */
@NullMarked
package dev.sluice.desktop.feature.files.transfer;

import org.jspecify.annotations.NullMarked;
