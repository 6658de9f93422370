"""One file for each method. A new method is registered here."""

from linclass_core.methods import fisher, ho_kashyap, lms, perceptron, pseudo_inverse

METHODS = {
    method.name: method
    for method in (perceptron.METHOD, pseudo_inverse.METHOD, ho_kashyap.METHOD, lms.METHOD, fisher.METHOD)
}
