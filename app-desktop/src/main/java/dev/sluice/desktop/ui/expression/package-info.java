/** Edits expressions and templates, with colours, completion, errors in place and the result for a sample record. */
@NullMarked
package dev.sluice.desktop.ui.expression;

import org.jspecify.annotations.NullMarked;
