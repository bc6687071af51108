package dev.sluice.desktop.ui.form;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** A check, or a group of them, in a form. */
interface ConditionPart {

    ObjectNode read() throws IncompleteFormException;

    /** The filter as it stands, complete or not. */
    ObjectNode readLeniently();

    /** Shows what is wrong with it. */
    void showErrors();
}
