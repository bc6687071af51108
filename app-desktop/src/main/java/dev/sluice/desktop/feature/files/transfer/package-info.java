/** The queue of uploads. Each is saved to a journal first, so it survives a restart of the console or the runtime. */
@NullMarked
package dev.sluice.desktop.feature.files.transfer;

import org.jspecify.annotations.NullMarked;
