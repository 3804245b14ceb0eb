namespace Nursery
{
    public partial class OrderForm : System.Windows.Forms.Form
    {
        public OrderForm()
        {
            InitializeComponent();
        }
    }
}
