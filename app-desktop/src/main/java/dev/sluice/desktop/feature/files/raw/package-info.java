/** The raw bucket's folders and objects. */
@NullMarked
package dev.sluice.desktop.feature.files.raw;

import org.jspecify.annotations.NullMarked;
