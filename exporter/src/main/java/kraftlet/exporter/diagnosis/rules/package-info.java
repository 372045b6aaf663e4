/** What a rule is given and what it answers. The ordered lists of rules are in the packages below. */
@NullMarked
package kraftlet.exporter.diagnosis.rules;

import org.jspecify.annotations.NullMarked;
