// The least that a dynamic provider can do: its outputs are its inputs.
exports.create = async (inputs) => ({ id: inputs.name, outs: inputs });
exports.read = async (id, props) => ({ id, props });
