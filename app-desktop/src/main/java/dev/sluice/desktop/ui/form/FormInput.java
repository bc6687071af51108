package dev.sluice.desktop.ui.form;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.TextField;

/** A control, and how to read what the user has entered in it. */
record FormInput(Node control, Reader reader) {

    interface Reader {
        JsonNode read() throws IncompleteFormException;
    }

    /** An input for text. Empty text reads as a missing node. */
    static FormInput text(Node control, Supplier<String> text) {
        return new FormInput(
                control, () -> text.get().isEmpty() ? MissingNode.getInstance() : TextNode.valueOf(text.get()));
    }

    JsonNode read() throws IncompleteFormException {
        return reader.read();
    }

    /** Never throws: invalid input is returned as its text, or else as missing. The validator refuses either. */
    JsonNode readLeniently() {
        try {
            return read();
        } catch (IncompleteFormException incomplete) {
            return control instanceof TextField text ? TextNode.valueOf(text.getText()) : MissingNode.getInstance();
        }
    }
}
