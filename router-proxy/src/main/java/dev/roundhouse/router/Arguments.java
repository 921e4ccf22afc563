package dev.roundhouse.router;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Words of a command line: options, each with a value, and the rest. After {@code --} nothing is an option. */
record Arguments(ListMultimap<String, String> options, List<String> operands, String usage) {
    static Arguments parse(List<String> words, Set<String> known, String usage) {
        Arguments arguments = new Arguments(ArrayListMultimap.create(), new ArrayList<>(), usage);
        for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
            String word = rest.next();
            if (word.equals("--")) {
                rest.forEachRemaining(arguments.operands::add);
            } else if (!word.matches("--?[A-Za-z][-A-Za-z]*(=.*)?")) {
                arguments.operands.add(word);
            } else if (!known.contains(word)) {
                throw arguments.misuse("Unknown option " + word);
            } else if (!rest.hasNext()) {
                throw arguments.misuse(word + " takes one value");
            } else {
                arguments.options.put(word, rest.next());
            }
        }
        return arguments;
    }

    Optional<String> one(String option) {
        if (options.get(option).size() > 1) {
            throw misuse(option + " takes one value");
        }
        return options.get(option).stream().findFirst();
    }

    StartupException misuse(String problem) {
        return new StartupException(problem + "\n\n" + usage);
    }
}
