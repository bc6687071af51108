/** The Files screen: drop files, see the plan, follow the uploads to their receipts, and browse the raw bucket. */
@NullMarked
package dev.sluice.desktop.feature.files;

import org.jspecify.annotations.NullMarked;
