/** The commands that preview and upload files, and that follow their runs. */
@NullMarked
package dev.sluice.runtime.cli.files;

import org.jspecify.annotations.NullMarked;
